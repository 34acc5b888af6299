// Loads Yoga's WebAssembly build, with room for deep trees.
//
// That build has a stack of 64 KB, which a tree a few hundred views deep overruns, silently corrupting
// Yoga's data. So its stack pointer is exported as it loads, and pointed at a larger block.

const { importPackage } = require('./options');

const STACK_BYTES = 8 << 20;
const EXPORT_SECTION = 7;
const FIRST_SECTION_AT = 8;
// The name's length and the name, "sp"; the kind, a global; and its index.
const STACK_POINTER_EXPORT = [2, 0x73, 0x70, 3, 0];
// Its minified name in yoga-layout 3.2.1, which the lock file pins.
const MALLOC = 'I';

/** @param {Uint8Array} binary */
function withStackPointerExported(binary) {
  for (let at = FIRST_SECTION_AT; at < binary.length;) {
    const section = binary[at++];
    if (section === EXPORT_SECTION) {
      // This section is short enough for its size and its count to take a byte each.
      const header = [binary[at] + STACK_POINTER_EXPORT.length, binary[at + 1] + 1, ...STACK_POINTER_EXPORT];
      return Buffer.concat([binary.subarray(0, at), Buffer.from(header), binary.subarray(at + 2)]);
    }
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7, at++) {
      size |= (binary[at] & 0x7f) << shift;
      more = binary[at] > 0x7f;
    }
    at += size;
  }
  throw new Error("Yoga's WebAssembly has no exports.");
}

/** @returns {Promise<any>} */
async function importYoga() {
  const { WebAssembly } = /** @type {any} */ (globalThis);
  const { instantiate } = WebAssembly;
  /** @type {any} */
  let exported;
  WebAssembly.instantiate = async (/** @type {any} */ source, /** @type {object} */ imports) => {
    // Node's own HTTP parser may load meanwhile, from a compiled module.
    if (source instanceof WebAssembly.Module) return instantiate(source, imports);
    const result = await instantiate(withStackPointerExported(new Uint8Array(source)), imports);
    exported = result.instance.exports;
    return result;
  };
  const { default: Yoga } = await importPackage('yoga-layout');
  WebAssembly.instantiate = instantiate;
  // The stack grows downwards, from a multiple of 16.
  exported.sp.value = (exported[MALLOC](STACK_BYTES) + STACK_BYTES) & ~15;
  return Yoga;
}

module.exports = { importYoga };
