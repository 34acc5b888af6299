// Runs in a WebView's page, once for each request. rnmcp_cli/commands/native/webviews.py sends this
// function with its arguments. It leaves nothing behind in the page, and never uses eval, which a page's
// policy may forbid.

// `mark` starts each answer, so that the app's own onMessage never gets it.
(function (/** @type {string} */ mark, /** @type {(tools: object) => Promise<unknown>} */ job) {
  const MAX_ANSWER_CHARS = 2 ** 21;
  const MAX_CANDIDATES = 5;
  const CONTROLS = 'a, button, input, select, textarea, label, summary, [role], [onclick]';

  // On iOS the handler exists as soon as messaging is on, and the usual wrapper only after the next load.
  const { ReactNativeWebView, webkit } = /** @type {any} */ (window);
  const bridge = [ReactNativeWebView, webkit?.messageHandlers?.ReactNativeWebView].find(
    (each) => each?.postMessage,
  );
  if (!bridge) return;

  /** @param {object} answer */
  const send = (answer) => bridge.postMessage(mark + JSON.stringify(answer));

  /** @param {Element} element */
  const textOf = (element) =>
    (element.textContent || '').normalize().replace(/\s+/g, ' ').trim() ||
    element.getAttribute('aria-label') ||
    (element.matches('[type=submit], [type=button]') && element.getAttribute('value')) ||
    '';

  /** @param {Element} element */
  const factsOf = (element) => ({
    name: element.localName + (element.id && `#${element.id}`),
    text: textOf(element).slice(0, 200),
  });

  /** JSON has no cycles, nodes, errors, collections or big integers. @param {unknown} root */
  function toJson(root) {
    /** @type {unknown[]} */
    const holders = [];
    return JSON.stringify(root, function (_, value) {
      if (value instanceof Element) return `<${factsOf(value).name}> ${factsOf(value).text}`.trim();
      if (value instanceof Node || value instanceof Window || value instanceof Error) return String(value);
      if (typeof value === 'function') return `ƒ ${value.name}`;
      if (typeof value === 'bigint' || typeof value === 'symbol') return String(value);
      if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
      if (typeof value !== 'object' || value === null) return value;
      holders.length = holders.indexOf(this) + 1;
      if (holders.includes(value)) return '<cycle>';
      const plain = !Array.isArray(value) && Symbol.iterator in value ? Array.from(value) : value;
      holders.push(value, plain);
      return plain;
    });
  }

  /** @param {Element} element */
  function isShown(element) {
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0 && getComputedStyle(element).visibility === 'visible';
  }

  /** @param {{css: string, text: string | null}} target */
  function matchesOf({ css, text }) {
    const shown = Array.from(document.querySelectorAll(css)).filter(
      (element) => (text === null || textOf(element).includes(text)) && isShown(element),
    );
    if (text === null) return shown;
    /** @type {Set<Element | null>} */
    const holders = new Set(shown.map((element) => element.parentElement));
    const innermost = shown.filter((element) => !holders.has(element));
    const whole = innermost.filter((element) => textOf(element) === text);
    return whole.length > 0 ? whole : innermost;
  }

  /**
   * The one match, in view and on top, or what stands in the way.
   * @param {{css: string, text: string | null}} target
   */
  function reach(target) {
    const matches = matchesOf(target);
    if (matches.length !== 1)
      return { count: matches.length, elements: matches.slice(0, MAX_CANDIDATES).map(factsOf) };
    const [element] = matches;
    const found = { count: 1, elements: [factsOf(element)] };
    if (element.closest(':disabled, [aria-disabled=true], [inert]')) return { ...found, isDisabled: true };

    function look() {
      // A link that wraps has several boxes, and the middle of them all may be in none.
      const { left, top, width, height } = element.getClientRects()[0];
      const point = { x: left + width / 2, y: top + height / 2 };
      const hit = document.elementFromPoint(point.x, point.y);
      return {
        point,
        hit,
        isOnTop: hit !== null && (element.contains(hit) || hit === element.closest(CONTROLS)),
      };
    }
    if (!look().isOnTop) element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    const { point, hit, isOnTop } = look();
    if (!isOnTop) return { ...found, cover: hit ? factsOf(hit) : null };
    const { offsetLeft = 0, offsetTop = 0, width = innerWidth } = window.visualViewport ?? {};
    // In widths of the WebView, whatever the page's zoom.
    const place = [(point.x - offsetLeft) / width, (point.y - offsetTop) / width];
    return { ...found, place, point, hit };
  }

  /** The events of a finger, in a browser's order. @param {Element} hit @param {{x: number, y: number}} point */
  function touch(hit, { x, y }) {
    const init = { bubbles: true, cancelable: true, composed: true, view: window, clientX: x, clientY: y };
    const pointer = { ...init, pointerId: 1, pointerType: 'touch', isPrimary: true };
    /** @param {string} type @param {boolean} isDown */
    function touchEvent(type, isDown) {
      const finger = {
        identifier: 1,
        target: hit,
        clientX: x,
        clientY: y,
        pageX: x + scrollX,
        pageY: y + scrollY,
      };
      const touches = isDown ? [finger] : [];
      // iOS has no constructor for a Touch.
      return hit.dispatchEvent(
        Object.assign(new UIEvent(type, init), { touches, targetTouches: touches, changedTouches: [finger] }),
      );
    }
    hit.dispatchEvent(new PointerEvent('pointerdown', pointer));
    const isStartLeft = touchEvent('touchstart', true);
    hit.dispatchEvent(new PointerEvent('pointerup', pointer));
    if (!touchEvent('touchend', false) || !isStartLeft) return;
    if (hit.dispatchEvent(new MouseEvent('mousedown', init))) {
      /** @type {HTMLElement | null} */ (hit.closest(`${CONTROLS}, [tabindex], [contenteditable]`))?.focus();
    }
    hit.dispatchEvent(new MouseEvent('mouseup', init));
    hit.dispatchEvent(new PointerEvent('click', { ...pointer, detail: 1 }));
  }

  const tools = {
    aim: (/** @type {any} */ target) => ({ ...reach(target), hit: undefined }),
    tap(/** @type {any} */ target) {
      const { hit, point, ...outcome } = /** @type {any} */ (reach(target));
      if (hit) touch(hit, point);
      return outcome;
    },
  };

  send({ hasStarted: true });
  job(tools)
    .then((value) => {
      const json = toJson(value);
      if (json?.length > MAX_ANSWER_CHARS)
        throw new RangeError(`The value is over ${MAX_ANSWER_CHARS} characters.`);
      send({ json });
    })
    .catch((error) => send({ thrown: String(error).slice(0, 2000) }));
});
