'use strict';

// Carrying values from the running app to a preview as JSON. A function arrives as one that does nothing.

const React = require('react');
const ReactNative = require('react-native');
const { definitionOfValue } = require('../react/authorship');

const MAX_MEMBERS = 20_000;
const MAX_DEPTH = 60;
const CORE = 'View Text Image ImageBackground Pressable TouchableOpacity ScrollView TextInput Button Switch';

/** @typedef {{file: string, name: string}} Definition */
/** @typedef {['value' | 'number' | 'date' | 'array' | 'set' | 'map' | 'object' | 'element' | 'animated' | 'function' | 'lost', any?, any?]} Packed */

/**
 * @param {unknown} type
 * @returns {Definition | string | null} null for a library's component, of which the children are kept
 */
function packType(type) {
  const core = CORE.split(' ').find((name) => ReactNative[name] === type);
  return core ?? definitionOfValue(type) ?? null;
}

/**
 * @param {unknown} root
 * @returns {{packed: Packed, isWhole: boolean}} not whole where a function, a class or a cycle was lost
 */
function packAll(root) {
  let left = MAX_MEMBERS;
  let isWhole = true;
  /** @type {unknown[]} */
  const around = [];

  /** @type {(value: any) => Packed} */
  function visit(value) {
    if (typeof value === 'number' && !Number.isFinite(value)) return ['number', String(value)];
    if (Object(value) !== value)
      return value === undefined || /bigint|symbol/.test(typeof value) ? ['lost'] : ['value', value];
    if (value instanceof Date) return ['date', +value];
    const isData = [Object, Array, Map, Set].includes(value.constructor) && !value.$$typeof;
    const isOutOfReach = --left < 0 || around.length > MAX_DEPTH || around.includes(value);
    isWhole = isWhole && isData && !isOutOfReach;
    if (typeof value === 'function') return ['function'];
    if (isOutOfReach || typeof value.__nativeTag === 'number') return ['lost'];
    around.push(value);
    try {
      return visitMembers(value);
    } catch {
      isWhole = false;
      return ['lost'];
    } finally {
      around.pop();
    }
  }

  /** @type {(value: any) => Packed} */
  function visitMembers(value) {
    if (typeof value.__getValue === 'function') return ['animated', value.__getValue()];
    if (React.isValidElement(value))
      return ['element', packType(value.type), visit({ ...value.props, key: value.key })];
    if (Array.isArray(value)) return ['array', value.map(visit)];
    if (value instanceof Set || value instanceof Map)
      return [
        value instanceof Set ? 'set' : 'map',
        Array.from(/** @type {Iterable<unknown>} */ (value), visit),
      ];
    return ['object', Object.keys(value).map((key) => [key, visit(value[key])])];
  }
  return { packed: visit(root), isWhole: isWhole && left >= 0 };
}

/** @param {unknown} value */
const pack = (value) => packAll(value).packed;

/** @param {any} value */
const isRecord = (value) => value?.constructor === Object;

/**
 * What arrives as it is: a record's fields that do, or else the whole value if it does.
 * @param {any} value
 * @returns {Packed}
 */
function packData(value) {
  if (!isRecord(value)) {
    const { packed, isWhole } = packAll(value);
    return isWhole ? packed : ['lost'];
  }
  const entries = Object.keys(value).map((key) => ({ key, ...packAll(value[key]) }));
  return ['object', entries.filter((entry) => entry.isWhole).map(({ key, packed }) => [key, packed])];
}

/**
 * The preview's own store or context keeps its actions and its clients.
 * @param {any} own
 * @param {any} data unpacked from `packData`
 */
function withData(own, data) {
  if (isRecord(own) && isRecord(data)) return { ...own, ...data };
  return data === undefined ? own : data;
}

/**
 * Children that were written one after another need no keys, and must not be asked for them here.
 * @param {unknown} type
 * @param {Props} props
 */
function createElement(type, props) {
  const { children } = props;
  return React.createElement(
    type,
    props,
    ...(Array.isArray(children) && children.length > 1 ? children : []),
  );
}

/**
 * @param {Packed} packed
 * @param {(definition: Definition) => unknown} find
 * @returns {any}
 */
function unpack([kind, content, props], find) {
  /** @param {Packed} each */
  const inner = (each) => unpack(each, find);
  switch (kind) {
    case 'value':
      return content;
    case 'number':
      return Number(content);
    case 'date':
      return new Date(content ?? NaN);
    case 'array':
      return content.map(inner);
    case 'set':
      return new Set(content.map(inner));
    case 'map':
      return new Map(content.map(inner));
    case 'object':
      return Object.fromEntries(
        content.map((/** @type {[string, Packed]} */ entry) => [entry[0], inner(entry[1])]),
      );
    case 'animated':
      return typeof content === 'number' ? new ReactNative.Animated.Value(content) : content;
    case 'function':
      return () => {};
    case 'element': {
      const type = typeof content === 'string' ? ReactNative[content] : content && find(content);
      const { key, ...rest } = inner(props);
      const kept = type ? rest : { children: typeof rest.children === 'function' ? null : rest.children };
      return createElement(type ?? React.Fragment, key === null ? kept : { ...kept, key });
    }
    default:
      return undefined;
  }
}

module.exports = { createElement, pack, packData, unpack, withData };
