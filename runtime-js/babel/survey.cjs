'use strict';

/** @typedef {import('@babel/core').NodePath} NodePath */
/** @typedef {import('@babel/core').types.Node} Node */
/** @typedef {[variable: string, path: (string | number)[]]} Binding */
/**
 * What a file's author wrote, by position: later plugins replace the nodes but keep their `loc`.
 * @typedef {object} Survey
 * @property {Map<string, {line: number, tag: string}>} elements each JSX element
 * @property {Map<string, {hook: string, bindings: Binding[], component: number}>} hooks
 *   `component` is the line of the component that makes the call, and 0 inside a custom hook
 * @property {{name: string, line: number, written: boolean}[]} definitions
 *   top-level components, contexts and stores; `written` where the code that renders is in this file
 */

const HOOK = /^use($|[A-Z0-9])/;
const HOLDS_NO_VALUE = /^use((Layout|Insertion)?Effect|EffectEvent|ImperativeHandle|Callback|DebugValue)$/;
const KEEPS_ITS_FUNCTION = /^(memo|forwardRef|observer)$/;
const TYPE_WRAPPER = /^(TS(As|Satisfies|NonNull)|TypeCast|As|Parenthesized)Expression$/;

/** @param {Node} node */
function positionOf({ loc }) {
  return loc ? `${loc.start.line}:${loc.start.column}-${loc.end.line}:${loc.end.column}` : '';
}

/** @param {Node} node */
const lineOf = (node) => node.loc?.start.line ?? 0;

/** @param {Node} callee */
function calledName(callee) {
  if (callee.type === 'Identifier') return callee.name;
  const isPlainMember = callee.type === 'MemberExpression' && !callee.computed;
  return isPlainMember && callee.property.type === 'Identifier' ? callee.property.name : '';
}

/**
 * @param {Node} node
 * @returns {Node}
 */
function withoutTypes(node) {
  return TYPE_WRAPPER.test(node.type) && 'expression' in node
    ? withoutTypes(/** @type {Node} */ (node.expression))
    : node;
}

/** @param {Node | null} target */
const variableOf = (target) => (target?.type === 'Identifier' ? target.name : null);

/**
 * @param {Node | null} target what a value is assigned to
 * @param {Binding[1]} path of that value within the hook's result
 * @returns {Binding[]}
 */
function bindingsIn(target, path) {
  if (target?.type === 'AssignmentPattern') return bindingsIn(target.left, path);
  if (target?.type === 'Identifier') return [[target.name, path]];
  if (target?.type === 'ArrayPattern')
    return target.elements.flatMap((element, index) => bindingsIn(element, [...path, index]));
  if (target?.type !== 'ObjectPattern') return [];
  return target.properties.flatMap((property) => {
    if (property.type !== 'ObjectProperty' || property.computed) return [];
    const key = variableOf(property.key);
    return key ? bindingsIn(property.value, [...path, key]) : [];
  });
}

/** @param {NodePath} call */
function bindingsOf(call) {
  const holder = call.findParent((parent) => !TYPE_WRAPPER.test(parent.type))?.node;
  return holder?.type === 'VariableDeclarator' ? bindingsIn(holder.id, []) : [];
}

/** @param {NodePath} caller */
function isComponent({ node, parent }) {
  const ownName = 'id' in node ? variableOf(node.id ?? null) : null;
  const name = ownName ?? (parent.type === 'VariableDeclarator' ? variableOf(parent.id) : null);
  return !name || !/^[a-z]/.test(name);
}

/**
 * The tag as written, such as `Stack.Navigator`, unless it is a local variable that may hold any component.
 * @param {import('@babel/core').NodePath<import('@babel/core').types.JSXElement>} element
 */
function fixedTagOf(element) {
  const parts = [];
  let { name } = element.node.openingElement;
  for (; name.type === 'JSXMemberExpression'; name = name.object) parts.unshift(name.property.name);
  if (name.type !== 'JSXIdentifier') return '';
  return element.scope.getBinding(name.name)?.scope.path.isProgram() ? [name.name, ...parts].join('.') : '';
}

/**
 * @param {Node} value
 * @returns {boolean}
 */
function isWrittenHere(value) {
  if (/Function|Class/.test(value.type)) return true;
  if (value.type !== 'CallExpression' || !KEEPS_ITS_FUNCTION.test(calledName(value.callee))) return false;
  return value.arguments.length > 0 && isWrittenHere(withoutTypes(value.arguments[0]));
}

/**
 * @param {Node} statement
 * @returns {Survey['definitions']}
 */
function definitionsOf(statement) {
  const node = 'declaration' in statement && statement.declaration ? statement.declaration : statement;
  if ('declare' in node && node.declare) return [];
  if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') {
    const name = node.id?.name ?? '';
    return /^[A-Z]/.test(name) ? [{ name, line: lineOf(node), written: true }] : [];
  }
  if (node.type !== 'VariableDeclaration') return [];
  return node.declarations.flatMap(({ id, init }) => {
    if (id.type !== 'Identifier' || !init) return [];
    const value = withoutTypes(init);
    const isMade =
      /^(New|TaggedTemplate)Expression$/.test(value.type) ||
      (value.type === 'CallExpression' && calledName(value.callee) !== 'require');
    const written = /^[A-Z]/.test(id.name) && isWrittenHere(value);
    return isMade || written ? [{ name: id.name, line: lineOf(id), written }] : [];
  });
}

/**
 * @param {import('@babel/core').NodePath<import('@babel/core').types.Program>} program
 * @returns {Survey}
 */
function survey(program) {
  /** @type {Survey} */
  const found = {
    elements: new Map(),
    hooks: new Map(),
    definitions: program.node.body.flatMap(definitionsOf),
  };
  program.traverse({
    JSXElement(element) {
      found.elements.set(positionOf(element.node), { line: lineOf(element.node), tag: fixedTagOf(element) });
    },
    CallExpression(call) {
      const hook = calledName(call.node.callee);
      if (hook === 'createElement')
        found.elements.set(positionOf(call.node), { line: lineOf(call.node), tag: '' });
      // A bare `use` on an object is a plugin or middleware API, unless the object is React.
      const isForeignUse =
        hook === 'use' &&
        !call.get('callee').isIdentifier() &&
        !call.get('callee').matchesPattern('React.use');
      if (!HOOK.test(hook) || HOLDS_NO_VALUE.test(hook) || isForeignUse) return;
      const caller = call.getFunctionParent();
      if (!caller) return;
      const component = isComponent(caller) ? lineOf(caller.node) : 0;
      found.hooks.set(positionOf(call.node), { hook, bindings: bindingsOf(call), component });
    },
  });
  found.elements.delete('');
  found.hooks.delete('');
  return found;
}

module.exports = { positionOf, survey };
