'use strict';

const { createHash } = require('crypto');
const { positionOf } = require('./survey.cjs');

/** @typedef {import('@babel/core').types.Expression} Expression */

// With no runtime (a stale cache after removal), the annotations do nothing.
const INERT = `{
  element: function (element) { return element; },
  hook: function (_, value) { return value; },
  enter: function () {}, mark: function () {}, define: function () {}, end: function () {}
}`;

/**
 * Tells the runtime (app/annotations.js) what React does not keep: each element's line and tag,
 * each hook's variable, the names of top-level values, and the file's hash. Props stay untouched.
 * @param {typeof import('@babel/core')} babel
 * @param {import('@babel/core').BabelFile} file
 * @param {string} relativePath
 * @param {import('./survey.cjs').Survey} found
 */
function annotate({ template, traverse, types }, file, relativePath, found) {
  const program = file.path;
  const notes = program.scope.generateUid('rnmcp');
  /**
   * @param {string} method
   * @param {Expression[]} args
   */
  const note = (method, ...args) =>
    types.callExpression(types.memberExpression(types.identifier(notes), types.identifier(method)), args);

  /** @type {[string, import('./survey.cjs').Binding[]][]} */
  const hookSites = [];
  /** @type {Map<import('@babel/core').types.Function, number>} */
  const components = new Map();

  traverse(file.ast, {
    noScope: true,
    CallExpression: {
      exit(call) {
        const position = positionOf(call.node);
        const element = found.elements.get(position);
        const site = found.hooks.get(position);
        if (!element && !site) return;
        // Changed in place: replacing the path would queue it for the plugins that have finished.
        const original = { ...call.node };
        call.node.loc = null;
        original.leadingComments = original.trailingComments = null;
        if (site) {
          const caller = call.getFunctionParent();
          if (caller && site.component) components.set(caller.node, site.component);
          const number = hookSites.push([site.hook, site.bindings]) - 1;
          Object.assign(call.node, note('hook', note('mark'), original, types.numericLiteral(number)));
        } else if (element) {
          const written = [types.numericLiteral(element.line), types.stringLiteral(element.tag)];
          Object.assign(call.node, note('element', original, ...written));
        }
      },
    },
  });

  components.forEach((line, component) => {
    if (!types.isBlockStatement(component.body)) {
      component.body = types.blockStatement([types.returnStatement(component.body)]);
    }
    component.body.body.unshift(types.expressionStatement(note('enter', types.numericLiteral(line))));
  });

  const hash = createHash('sha256').update(file.code).digest('hex').slice(0, 16);
  const opening = JSON.stringify([relativePath, hash, hookSites]).slice(1, -1);
  program.node.body.unshift(
    parse(`var ${notes} = globalThis.__rnmcp ? globalThis.__rnmcp.file(${opening}) : ${INERT};`),
  );
  for (const { name, line, written } of found.definitions) {
    // `typeof`, because another plugin may have removed or renamed the variable.
    const definition = `${name}, "${name}", ${line}, ${written}`;
    program.node.body.push(parse(`if (typeof ${name} !== "undefined") ${notes}.define(${definition});`));
  }
  // With the first line, it tells which frames of a stack lie in this file.
  program.node.body.push(parse(`${notes}.end();`));

  /** @param {string} code */
  function parse(code) {
    return template.statement.ast(code);
  }
}

module.exports = { annotate };
