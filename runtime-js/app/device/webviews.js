'use strict';

// Asking the page in a react-native-webview. The way in is its injectJavaScript command. The way back is
// its messages, from which babel/inject.cjs takes ours before the app's onMessage can get them.

const { actOn } = require('../act/aim');
const { command } = require('../act/events');
const { after, cancel } = require('../clock');
const { livePropsOf, shadowNodeOf } = require('../react/fiber');
const { refusal } = require('../refusal');
const { factsOf, theOne } = require('../screen/elements');
const { measure } = require('../screen/geometry');
const { firstWithin } = require('../screen/hidden');
const { viewUnder } = require('../screen/hits');
const { elementOfText } = require('../screen/kinship');
const { readScene } = require('../screen/scene');
const { previewAt } = require('../values');

/** @typedef {{source: string, mark: string}} Script one that runtime-js/webview/page.js answers for */
/** @typedef {{target: Target, probe: Script, script: Script, ms: number}} Question */

const MARK = /^rnmcp:[0-9a-f]{32}:/;
const PROBES = 8;
const PROBE_MS = 250;
const BUDGET = { members: 200, each: 50, chars: 300 };

/** @type {Map<string, (message: Props) => void>} */
const listeners = new Map();
let canTakeMessages = false;

/** Called by the library as it loads. @returns {(event: any) => boolean} true for a message that is ours */
function webViewFilter() {
  canTakeMessages = true;
  return (event) => {
    const data = event?.nativeEvent?.data;
    const mark = typeof data === 'string' && MARK.exec(data)?.[0];
    if (mark) listeners.get(mark)?.(JSON.parse(data.slice(mark.length)));
    return Boolean(mark);
  };
}

/**
 * @param {Fiber} host
 * @param {Script} script
 * @param {number} ms
 * @param {() => void} [onStart]
 * @returns {Promise<Props | null>} null where the time ran out
 */
function inject(host, { source, mark }, ms, onStart) {
  return new Promise((resolve) => {
    const timer = after(() => finish(null), ms);
    /** @param {Props | null} answer */
    function finish(answer) {
      cancel(timer);
      listeners.delete(mark);
      resolve(answer);
    }
    listeners.set(mark, (message) => (message.hasStarted ? onStart?.() : finish(message)));
    if (livePropsOf(host)) command(host, 'injectJavaScript', [source]);
  });
}

/** @param {TreeNode} element */
function webViewIn(element) {
  const found = firstWithin(element, ({ fiber }) => fiber.type === 'RNCWebView', 2);
  if (found.length !== 1) {
    const how =
      found.length === 0 ? 'is not a react-native-webview and holds none' : 'holds several WebViews';
    throw refusal(`e${factsOf(element).ref} ${how}. \`query_selector RNCWebView\` lists them.`);
  }
  if (!canTakeMessages) {
    throw refusal(
      "rnmcp cannot keep its messages from the app's onMessage in this release of react-native-webview, " +
        "so it sends none. Update the library, and reset Metro's cache.",
    );
  }
  if (found[0].fiber.memoizedProps.javaScriptEnabled === false)
    throw refusal('This WebView has JavaScript turned off.');
  return found[0];
}

/**
 * @param {Fiber} host
 * @param {Question} question
 * @returns {Promise<Props>} the page's answer, or `silence` with the reason for none
 */
async function ask(host, { probe, script, ms }) {
  // Without an onMessage the library gives the page no way to answer.
  const hasNoHandler = !host.memoizedProps.messagingEnabled;
  if (hasNoHandler) nativeFabricUIManager.setNativeProps(shadowNodeOf(host), { messagingEnabled: true });
  let isListening = false;
  for (let tries = 0; tries < PROBES && !isListening; tries++)
    isListening = Boolean(await inject(host, probe, PROBE_MS));
  if (!isListening) return { silence: hasNoHandler ? 'no bridge' : 'no page' };

  let hasStarted = false;
  const answer = inject(host, script, ms, () => (hasStarted = true));
  // Scripts run in order, so one that has not started by the next one's answer could not be read.
  const isUnreadable = inject(host, probe, ms).then((later) =>
    later && !hasStarted ? { silence: 'unreadable' } : answer,
  );
  return (await Promise.race([answer, isUnreadable])) ?? { silence: 'pending' };
}

/** @param {Question & {path: import('../values').PathStep[], reloads: boolean}} params */
async function evaluateInWebView({ path, reloads, ...question }) {
  const element = theOne(question.target);
  if ('obstacle' in element) return element;
  const host = webViewIn(element).fiber;
  const answer = await ask(host, question);
  // Android opens the way back only for the next page, so this much must work without it.
  if (reloads && answer.silence === 'no bridge') command(host, 'reload', []);
  else if (answer.silence || 'thrown' in answer) return answer;
  return previewAt(answer.json === undefined ? undefined : JSON.parse(answer.json), path, BUDGET);
}

/** @param {Props} answer */
const outcomeOf = (answer) => (answer.json ? JSON.parse(answer.json) : answer);

/**
 * Finds the element in the page. Unless `native`, `touch` then sends it the events of a finger.
 * @param {Question & {touch: Script, native?: boolean}} params
 */
function tapInWebView({ touch, native, ...question }) {
  return actOn(question.target, { findControl: () => null }, async (aim) => {
    const host = webViewIn(aim.element).fiber;
    const inside = outcomeOf(await ask(host, question));
    if (!inside.place) return { obstacle: 'in page', inside };

    const { x, y, width } = measure(host);
    const point = { x: x + inside.place[0] * width, y: y + inside.place[1] * width };
    const hit = viewUnder(readScene(), point)?.node;
    if (!hit) return { obstacle: 'off screen' };
    if (hit.fiber.stateNode.canonical !== host.stateNode.canonical)
      return { obstacle: 'covered', by: factsOf(elementOfText(hit)) };
    if (native) return { point, inside, native: 'asked' };
    const touched = outcomeOf((await inject(host, touch, question.ms)) ?? { silence: 'pending' });
    return touched.place ? { inside: touched } : { obstacle: 'in page', inside: touched };
  });
}

module.exports = { methods: { evaluateInWebView, tapInWebView }, webViewFilter };
