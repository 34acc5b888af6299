// The benchmark's own line to the app, so that neither tool takes part in setting up a measurement.

const PORT = 12400;

/** Components add what only they can do. Each order takes one value and may return a promise. */
export const orders = {
  ping: () => null,
  async download(path) {
    const started = Date.now();
    const reply = await fetch(`http://127.0.0.1:${PORT}${path}`);
    const { rows } = await reply.json();
    return { ms: Date.now() - started, rows: rows.length };
  },
  log: (text) => console.log(text),
};

export function obey() {
  const socket = new WebSocket(`ws://127.0.0.1:${PORT}/${globalThis.__rnmcpHeadless.id}`);
  socket.onmessage = ({ data }) => {
    const [name, value] = JSON.parse(data);
    new Promise((resolve) => resolve(orders[name](value))).then(
      (result) => socket.send(JSON.stringify({ result })),
      (error) => socket.send(JSON.stringify({ error: String(error) })),
    );
  };
}
