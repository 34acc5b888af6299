'use strict';

// The script of the MCP App (templates/preview/panel.html). It speaks JSON-RPC with the host that
// frames it. Whatever comes from the app is only ever set as text.

/**
 * A preview's spot carries its answers. A screenshot's are asked of the running app.
 * @typedef {{ref: string, type: string, box: number[], inspect?: string, state?: string}} Spot
 */

const PROTOCOL_VERSION = '2026-01-26';
const CAPTION_LINES = 8;
const TALLEST = 640;

/** @type {Map<number, (answer: any) => void>} */
const waiting = new Map();
let requests = 0;
/** @type {Spot | null} */
let chosen = null;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {object} message */
const post = (message) => window.parent.postMessage({ jsonrpc: '2.0', ...message }, '*');

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<{result?: any, error?: {message: string}}>}
 */
function ask(method, params) {
  return new Promise((resolve) => {
    waiting.set(++requests, resolve);
    post({ id: requests, method, params });
  });
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 */
function place(element, { box }) {
  const [left, top, width, height] = box.map((share) => `${share * 100}%`);
  Object.assign(element.style, { left, top, width, height });
}

/**
 * @param {Spot} outer
 * @param {Spot} inner
 */
const encloses = ({ box: outer }, { box: inner }) =>
  [0, 1].every(
    (axis) =>
      outer[axis] <= inner[axis] && outer[axis] + outer[axis + 2] >= inner[axis] + inner[axis + 2] - 1e-6,
  );

/**
 * @param {Spot} spot
 * @param {Spot[]} path
 */
function choose(spot, path) {
  chosen = spot;
  place(part('chosen'), spot);
  part('hint').hidden = true;
  part('chosen').hidden = part('details').hidden = false;
  part('path').replaceChildren(
    ...path.map((each) => {
      const button = document.createElement('button');
      button.textContent = each.type;
      button.setAttribute('aria-current', String(each === spot));
      button.onclick = () => choose(each, path);
      return button;
    }),
  );
  for (const tool of /** @type {const} */ (['inspect', 'state'])) {
    part(tool).textContent = spot[tool] ?? '…';
    if (spot[tool] !== undefined) continue;
    ask('tools/call', { name: tool, arguments: { target: spot.ref } }).then(({ result, error }) => {
      if (chosen === spot) part(tool).textContent = error?.message ?? result.content[0].text;
    });
  }
}

/** @param {{content: any[], _meta?: Record<string, {spots: Spot[], width: number, png?: string}>}} result */
function show({ content, _meta }) {
  const panel = _meta?.['rnmcp/panel'];
  const spots = panel?.spots ?? [];
  const text = content.find((block) => block.type === 'text')?.text ?? '';
  const png = content.find((block) => block.type === 'image')?.data ?? panel?.png;
  part('caption').textContent = text.split('\n<!doctype')[0].split('\n').slice(0, CAPTION_LINES).join('\n');
  part('stage').hidden = !png;
  part('hint').hidden = spots.length === 0;
  part('chosen').hidden = part('details').hidden = true;
  const picture = /** @type {HTMLImageElement} */ (part('picture'));
  picture.onload = () => {
    const { naturalWidth, naturalHeight } = picture;
    const fitting = Math.max(240, (TALLEST * naturalWidth) / naturalHeight);
    part('stage').style.width = `${Math.min(panel?.width ?? naturalWidth, fitting)}px`;
  };
  if (png) picture.src = `data:image/png;base64,${png}`;
  part('spots').replaceChildren(
    ...spots.map((spot, index) => {
      const button = document.createElement('button');
      button.title = `${spot.type} ${spot.ref}`;
      place(button, spot);
      const around = () => spots.slice(0, index + 1).filter((each) => encloses(each, spot));
      button.onclick = () => choose(spot, around());
      return button;
    }),
  );
}

/** @param {{theme?: string} | undefined} context */
function adopt(context) {
  if (context?.theme) document.documentElement.style.colorScheme = context.theme;
}

window.addEventListener('message', ({ source, data }) => {
  if (source !== window.parent || data?.jsonrpc !== '2.0') return;
  const { id, method, params } = data;
  if (method === undefined) {
    waiting.get(id)?.(data);
    waiting.delete(id);
  } else if (method === 'ui/notifications/tool-result') show(params);
  else if (method === 'ui/notifications/tool-cancelled') part('caption').textContent = 'Cancelled.';
  else if (method === 'ui/notifications/host-context-changed') adopt(params);
  else if (method === 'ping' || method === 'ui/resource-teardown') post({ id, result: {} });
  else if (id !== undefined) post({ id, error: { code: -32601, message: 'Method not found' } });
});

ask('ui/initialize', {
  appInfo: { name: 'rnmcp', version: '1' },
  appCapabilities: {},
  protocolVersion: PROTOCOL_VERSION,
}).then(({ result }) => {
  adopt(result?.hostContext);
  post({ method: 'ui/notifications/initialized', params: {} });
  new ResizeObserver(() =>
    post({ method: 'ui/notifications/size-changed', params: { height: document.body.offsetHeight } }),
  ).observe(document.body);
});
