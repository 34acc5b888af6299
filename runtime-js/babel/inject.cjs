'use strict';

/** @typedef {typeof import('@babel/core')} Babel */
/** @typedef {import('@babel/core').NodePath<import('@babel/core').types.Program>} ProgramPath */

/**
 * Puts the runtime around React Native's start-up module. The console is hooked first, which keeps
 * our frames out of LogBox's stacks. `try` makes the modules optional to Metro, so a cached copy
 * of this file still builds after `.rnmcp/` is deleted.
 * @param {Babel} babel
 * @param {ProgramPath} program
 * @param {string} runtimeDir
 */
function loadRuntime({ template }, program, runtimeDir) {
  /** @param {string} file */
  const load = (file) =>
    template.statement.ast(
      `if (__DEV__) { try { require(${JSON.stringify(`${runtimeDir}/${file}`)}).start(); } catch (_) {} }`,
    );
  program.node.body.unshift(load('record/console.js'));
  program.node.body.push(load('index.js'));
}

/**
 * Metro's `inlineRequires` would turn each use of an imported name into a call of `require`, which in
 * development costs more than most of the runtime's functions do. It passes over `(0, require(…))`.
 * React Native's own modules stay lazy, so that they load in the order that they would without rnmcp.
 * @param {Babel} babel
 * @param {ProgramPath} program one of the runtime's files
 */
function bindImportsOnce({ types }, program) {
  const declared = program.node.body.flatMap((each) =>
    types.isVariableDeclaration(each) ? each.declarations : [],
  );
  for (const variable of declared) {
    const { init } = variable;
    if (!types.isCallExpression(init) || !types.isIdentifier(init.callee, { name: 'require' })) continue;
    const [name] = init.arguments;
    if (types.isStringLiteral(name) && name.value.startsWith('.'))
      variable.init = types.sequenceExpression([types.numericLiteral(0), init]);
  }
}

/**
 * Expo's fetch has its own native module and is imported directly, so no global leads to it.
 * Its body moves to an inner function, and the export asks the runtime to call that.
 * @param {Babel} babel
 * @param {ProgramPath} program
 */
function forwardExpoFetch({ template, types }, program) {
  for (const statement of program.get('body')) {
    const declared = statement.isExportNamedDeclaration() && statement.node.declaration;
    if (!declared || !types.isFunctionDeclaration(declared) || declared.id?.name !== 'fetch') continue;
    const original = types.functionExpression(null, declared.params, declared.body, false, declared.async);
    declared.params = [types.identifier('input'), types.identifier('init')];
    declared.async = false;
    declared.body = types.blockStatement(template.statements.ast`
      var send = ${original};
      return globalThis.__rnmcp ? globalThis.__rnmcp.expoFetch(send, input, init) : send(input, init);
    `);
    program.scope.crawl();
  }
}

/**
 * On both platforms a page's message ends in one call in react-native-webview. rnmcp's own stop before it.
 * @param {Babel} babel
 * @param {ProgramPath} program
 */
function filterWebViewMessages({ template, types }, program) {
  /** @type {import('@babel/core').NodePath<import('@babel/core').types.OptionalCallExpression>[]} */
  const calls = [];
  program.traverse({
    OptionalCallExpression(call) {
      if (types.isIdentifier(call.node.callee, { name: 'onMessageProp' })) calls.push(call);
    },
  });
  if (calls.length === 0) return;
  for (const call of calls) {
    const event = types.cloneNode(call.node.arguments[0]);
    call.replaceWith(template.expression.ast`__rnmcpTakes?.(${event}) || ${call.node}`);
  }
  program.node.body.push(template.statement.ast`var __rnmcpTakes = globalThis.__rnmcp?.webViewFilter?.();`);
  program.scope.crawl();
}

module.exports = { bindImportsOnce, filterWebViewMessages, forwardExpoFetch, loadRuntime };
