"""Choosing where the footer goes, so that it reaches React Native's own files and changes nothing else.

Metro passes one config to Babel as `extends`, and adds its default preset only if it finds none. So a new
file must not make Metro find one where it found none before, unless it brings the default preset with it.
"""

from pathlib import Path

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project.babel_files import (
    FILE_RELATIVE,
    JSON_COMPANION,
    PROJECT_WIDE,
    existing,
    extended_config,
    files_with_footer,
    is_apps_own,
)
from rnmcp_cli.project.edits import Edit
from rnmcp_cli.project.files import read_bytes, read_json_object
from rnmcp_cli.project.footer import RENAMED_EXPORT, add_footer, remove_footer, template
from rnmcp_cli.project.jsonc import JsonDocument
from rnmcp_cli.project.manifest import is_es_module_package, uses_expo
from rnmcp_cli.project.splicing import explained

_COMPANION_PRESET = f"./{JSON_COMPANION}"
_CREATED_FILES = ("empty.cjs", "extends.cjs", "extends.mjs", "preset.cjs", "expo.cjs")
_JSON_CONFIGS = ("babel.config.json", ".babelrc", ".babelrc.json")
_PURPOSE = "loads rnmcp into development bundles"


def plan_footer(app_dir: Path) -> list[Edit]:
    """The edits that are still needed; none where the footer is in place."""
    return [edit for edit in _edits(app_dir) if edit.after != edit.before]


def plan_footer_removal(app_dir: Path) -> list[Edit]:
    edits = []
    for path in files_with_footer(app_dir):
        source = read_bytes(path) or b""
        with explained(path, "Delete the footer by hand, then run this again."):
            rest = remove_footer(source)
        is_ours = any(rest.replace(b"\r\n", b"\n") == template(name) for name in _CREATED_FILES)
        edits.append(Edit(path, source, None if is_ours else rest))
    for config in existing(app_dir, _JSON_CONFIGS):
        if _COMPANION_PRESET.encode() not in (json_source := read_bytes(config) or b""):
            continue
        with explained(config, f'Take "{_COMPANION_PRESET}" out of "presets" by hand, then run this again.'):
            document = JsonDocument(json_source, json5=True).without_item("presets", _COMPANION_PRESET)
        if document.is_empty(["presets"]):
            document = document.without(["presets"])
        edits.append(Edit(config, json_source, document.source))
    return edits


def _edits(app_dir: Path) -> list[Edit]:
    project_wide, file_relative = existing(app_dir, PROJECT_WIDE), existing(app_dir, FILE_RELATIVE)
    if len(project_wide) > 1:
        names = " and ".join(path.name for path in project_wide)
        raise RnmcpError(f"{app_dir} has both {names}, which Babel refuses. Keep one of them.")
    extended = extended_config(app_dir)
    # Older Expo releases too, so that the footer outlives an upgrade.
    if extended and extended in file_relative and uses_expo(app_dir):
        if not is_apps_own(extended):
            raise _shared(extended, ".babelrc.js")
        return _edits_of(extended)
    script = [extended] if extended and extended.name == ".babelrc.js" else []
    if editable := list(filter(is_apps_own, (*project_wide, *script))):
        with_footer = files_with_footer(app_dir)
        return _edits_of(next((config for config in editable if config in with_footer), editable[0]))
    if project_wide:
        return [_beside_link(project_wide[0], file_relative)]
    if file_relative or not uses_expo(app_dir):
        return [_with_footer(app_dir / "babel.config.cjs", "empty.cjs")]
    name = "babel.config.cjs" if is_es_module_package(app_dir) else "babel.config.js"
    return [_with_footer(app_dir / name, "expo.cjs")]


def _edits_of(config: Path) -> list[Edit]:
    return _json_edits(config) if config.name in _JSON_CONFIGS else [_with_footer(config)]


def _with_footer(config: Path, starting_template: str | None = None) -> Edit:
    before = read_bytes(config)
    source = template(starting_template) if before is None and starting_template else before or b""
    is_module = config.suffix in (".mjs", ".mts") or (
        config.suffix == ".js" and is_es_module_package(config.parent)
    )
    if is_module or (b"export default" in source and config.suffix != ".cts"):
        advice = (
            f"put the config in `const {RENAMED_EXPORT.decode()}`, not in the default export, and end it with"
        )
        footer = template("footer.mjs")
    else:
        advice, footer = "end it with", template("footer.cjs")
    with explained(config, f"Correct that and run this again, or {advice}:\n\n{footer.decode().rstrip()}"):
        return Edit(config, before, add_footer(source, config.suffix, is_module), _PURPOSE)


def _json_edits(config: Path) -> list[Edit]:
    source = read_bytes(config) or b""
    with explained(config, f'Correct that and run this again; it adds "{_COMPANION_PRESET}" to "presets".'):
        document = JsonDocument(source, json5=True).with_item("presets", _COMPANION_PRESET)
    return [
        _with_footer(config.with_name(JSON_COMPANION), "preset.cjs"),
        Edit(config, source, document.source, f"names {JSON_COMPANION} as a preset"),
    ]


def _beside_link(link: Path, file_relative: list[Path]) -> Edit:
    """A linked config may serve other apps too, so it is left alone."""
    app_dir = link.parent
    has_other_config = file_relative or "babel" in read_json_object(app_dir / "package.json")
    if link.name != "babel.config.js" or has_other_config:
        raise _shared(link, "babel.config.cjs")
    return _with_footer(
        app_dir / ".babelrc.js", f"extends.{'mjs' if is_es_module_package(app_dir) else 'cjs'}"
    )


def _shared(link: Path, replacement: str) -> RnmcpError:
    target = link.readlink().as_posix()
    return RnmcpError(
        f"{link} is a link to {link.resolve()}, which other packages may share.\n"
        f"Replace the link with a {replacement} such as this one, and run this again:\n\n"
        f"module.exports = {{ extends: {target!r} }};"
    )
