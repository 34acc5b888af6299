'use strict';

// Names and places, as the app's author wrote them. The Babel preset supplies them.

const { isComponent, isElement, isHost, isInsideMemo } = require('./fiber');

// A place is one number, so that noting an element allocates nothing.
const LINES_PER_FILE = 2 ** 20;
// Each Fast Refresh makes a new type for a tag.
const MAX_TYPES_PER_TAG = 50;

/** @type {string[]} */
const files = [];
/** @type {WeakMap<object, number>} props -> the place of the JSX that made them */
const elementPlaces = new WeakMap();
/** @type {WeakMap<object, {name: string, place: number, written: boolean}>} */
const definitions = new WeakMap();
/** @type {Map<string, object>} by file and name */
const definedValues = new Map();
/** @type {WeakMap<object, string[]>} */
const namesByType = new WeakMap();
/**
 * What the author calls it in JSX, anywhere and at each place: a library's own name may differ.
 * @type {WeakMap<object, {all: Set<string>, at: Map<number, string>}>}
 */
const tagsByType = new WeakMap();
/** @type {Map<string, object[]>} */
const typesByTag = new Map();

/**
 * @param {string} path
 * @returns {number} add a line to it to get a place
 */
function placeOfFile(path) {
  const known = files.indexOf(path);
  return (known < 0 ? files.push(path) - 1 : known) * LINES_PER_FILE;
}

/** @param {number} place */
const fileAt = (place) => files[Math.floor(place / LINES_PER_FILE)];

/** @param {number | undefined} place */
function sourceAt(place) {
  if (place === undefined) return undefined;
  return `${fileAt(place)}:${place % LINES_PER_FILE}`;
}

/**
 * @param {{type: any, props: object}} element
 * @param {number} place
 * @param {string} tag
 */
function noteElement({ type, props }, place, tag) {
  elementPlaces.set(props, place);
  if (!tag || tagsByType.get(type)?.at.get(place) === tag || Object(type) !== type) return;
  const tags = tagsByType.get(type) ?? { all: new Set(), at: new Map() };
  tagsByType.set(type, tags);
  tags.at.set(place, tag);
  if (tags.all.has(tag)) return;
  tags.all.add(tag);
  typesByTag.set(tag, [...(typesByTag.get(tag) ?? []).slice(-MAX_TYPES_PER_TAG), type]);
}

/**
 * @param {object} value
 * @param {string} name
 * @param {number} place
 * @param {boolean} written
 */
function noteDefinition(value, name, place, written) {
  if (!definitions.has(value)) definitions.set(value, { name, place, written });
  // For memo(() => …) a fiber may hold the inner function alone.
  const inner = written ? innerType(value) : null;
  if (inner) noteDefinition(inner, name, place, written);
  definedValues.set(`${fileAt(place)}:${name}`, value);
}

/**
 * `export default () => …` has no name, or only the one that Babel gives it, so it goes by its file's.
 * @param {any} type
 * @param {number} place
 */
function noteIfDefaultExport(type, place) {
  const isNameless = type.name === '_default' || (type.name === '' && !tagsByType.has(type));
  if (!isNameless || definitions.has(type)) return;
  const stem = /([^/]+?)(\/index)?\.[^/]*$/.exec(files[Math.floor(place / LINES_PER_FILE)])?.[1];
  noteDefinition(type, stem ?? 'Anonymous', place, true);
}

/**
 * @param {any} type
 * @returns {object | null}
 */
function innerType(type) {
  return typeof type === 'object' && type?.$$typeof ? (type.type ?? type.render ?? null) : null;
}

/**
 * The names that the element's type has of its own, the best one first.
 * @param {Fiber} fiber
 * @returns {string[]}
 */
function namesOf(fiber) {
  if (isHost(fiber)) return [fiber.type];
  if (!isComponent(fiber)) return ['Fragment'];
  const known = namesByType.get(fiber.elementType);
  if (known) return known;
  /** @type {Set<unknown>} */
  const found = new Set();
  for (const outer of [fiber.elementType, fiber.type]) {
    for (let type = outer; type; type = innerType(type)) {
      found.add(definitions.get(type)?.name).add(type.displayName).add(type.name);
    }
  }
  const names = /** @type {string[]} */ (
    Array.from(found).filter((name) => name && typeof name === 'string')
  );
  if (names.length === 0) names.push('Anonymous');
  namesByType.set(fiber.elementType, names);
  return names;
}

/** @param {Fiber} fiber */
function nameOf(fiber) {
  const names = namesOf(fiber);
  const place = elementPlaces.get(fiber.memoizedProps);
  const tags = tagsByType.get(fiber.elementType);
  if (place === undefined || !tags || tags.all.has(names[0]) || definitionOf(fiber)) return names[0];
  return tags.at.get(place) ?? names[0];
}

/**
 * @param {Fiber} fiber
 * @param {string} name
 */
function goesBy(fiber, name) {
  if (namesOf(fiber).includes(name)) return true;
  const tags = tagsByType.get(fiber.elementType);
  // Two native stacks are one type, written as `Outer.Navigator` here and `Inner.Navigator` there.
  return (
    tags?.all.has(name) === true &&
    (tags.at.get(elementPlaces.get(fiber.memoizedProps) ?? -1) ?? name) === name
  );
}

/**
 * The names under which elements written as `<Tag>` are indexed.
 * @param {string} tag
 */
function namesBehind(tag) {
  return (typesByTag.get(tag) ?? []).flatMap((type) => namesByType.get(type)?.[0] ?? []);
}

/** @param {Fiber} fiber */
function definitionOf(fiber) {
  if (!isComponent(fiber)) return undefined;
  return definitions.get(fiber.type) ?? definitions.get(innerType(fiber.type) ?? fiber.elementType);
}

/**
 * A component whose code is in the app's own files.
 * @param {Fiber} fiber
 */
const isOwnComponent = (fiber) => definitionOf(fiber)?.written === true;

/**
 * The component whose render made this element. A server component's record is not a fiber.
 * @param {Fiber} fiber
 */
const ownerOf = (fiber) => (fiber._debugOwner?.tag === undefined ? null : fiber._debugOwner);

/**
 * An element that the app's author wrote, as opposed to the insides of a library's component.
 * @param {Fiber} fiber
 */
function isAuthored(fiber) {
  if (!isElement(fiber) || isInsideMemo(fiber)) return false;
  if (elementPlaces.has(fiber.memoizedProps) || isOwnComponent(fiber)) return true;
  // cloneElement makes new props, which have no place, but it keeps the owner.
  const owner = ownerOf(fiber);
  return owner !== null && isOwnComponent(owner);
}

/** @param {Fiber} fiber */
const usedAt = (fiber) => sourceAt(elementPlaces.get(fiber.memoizedProps));

/** @param {Fiber} fiber */
const definedAt = (fiber) => sourceAt(definitionOf(fiber)?.place);

/** @param {object} value */
const definedName = (value) => definitions.get(value)?.name;

/**
 * What finds a top-level value again in another run of the app, through `definedValue`.
 * @param {any} value
 */
function definitionOfValue(value) {
  const found = definitions.get(value);
  return found && { file: fileAt(found.place), name: found.name };
}

/**
 * @param {string} file
 * @param {string} name
 */
const definedValue = (file, name) => definedValues.get(`${file}:${name}`);

module.exports = {
  definedAt,
  definedName,
  definedValue,
  definitionOfValue,
  goesBy,
  isAuthored,
  isOwnComponent,
  nameOf,
  namesBehind,
  namesOf,
  noteDefinition,
  noteElement,
  noteIfDefaultExport,
  ownerOf,
  placeOfFile,
  usedAt,
};
