// A stand-in through which the tests see the native side, and run code in the app.

module.exports = (native) => {
  const { realm, mounted, boxOf } = native;
  const all = (id) => [...mounted.values()].filter((view) => view.props.testID === id);
  const scope = {
    native,
    all,
    view: (id) => all(id)[0],
    call: (method, params) => realm.__rnmcpHeadless.call(method, params),
    command: (id, name, ...args) => realm.nativeFabricUIManager.dispatchCommand(all(id)[0].node, name, args),
    texts: () =>
      [...mounted.values()].filter(({ name }) => name === 'RCTRawText').map(({ props }) => props.text),
    box(id) {
      let result;
      realm.nativeFabricUIManager.measureInWindow(all(id)[0].node, (...box) => (result = box));
      return result;
    },
    tap(id, holdMs) {
      const { x, y, width, height } = boxOf(all(id)[0]);
      return scope.call('touch', { x: x + width / 2, y: y + height / 2, holdMs });
    },
  };

  // The first timer runs once the bundle has, and React Native's WebSocket with it.
  native.startTimer(() => {
    const socket = new realm.WebSocket(`ws://127.0.0.1:${native.options.port}`);
    socket.onmessage = ({ data }) => {
      const names = { ...scope, ...realm.testing };
      new Promise((resolve) =>
        resolve(new Function(...Object.keys(names), data)(...Object.values(names))),
      ).then(
        (value) => socket.send(JSON.stringify({ value: value ?? null })),
        (error) => socket.send(JSON.stringify({ error: String(error) })),
      );
    };
  }, 0);
  return {};
};
