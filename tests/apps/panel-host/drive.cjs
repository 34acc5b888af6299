// Frames the panel as a host does, through the MCP Apps bridge, and obeys a line of JSON at a time.
// Arguments: the folder of its packages, and Chromium.
const { createRequire } = require('node:module');
const readline = require('node:readline');

const [packages, chromium] = process.argv.slice(2);
const load = createRequire(`${packages}/package.json`);
// What a host allows a view that declares nothing.
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
const HOST = `
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';
window.frame = async (html, result) => {
  const frame = document.createElement('iframe');
  frame.sandbox = 'allow-scripts';
  frame.style = 'width: 800px; border: 0';
  document.body.replaceChildren(frame);
  const bridge = new AppBridge(null, { name: 'host', version: '1' }, { serverTools: {} });
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.onsizechange = ({ height }) => (frame.style.height = height + 'px');
  bridge.oninitialized = () => bridge.sendToolInput({ arguments: {} }).then(() => bridge.sendToolResult(result));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
};`;

async function main() {
  const lines = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const hear = async () => JSON.parse((await lines.next()).value ?? 'null');
  const say = (message) => console.log(JSON.stringify(message));
  const bundle = load('esbuild').buildSync({
    stdin: { contents: HOST, resolveDir: packages },
    bundle: true,
    write: false,
  });
  const browser = await load('playwright-core').chromium.launch({
    executablePath: chromium,
    args: ['--host-resolver-rules=MAP * ~NOTFOUND'],
  });
  const page = await browser.newPage({ viewport: { width: 820, height: 760 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  let turn = Promise.resolve();
  await page.exposeFunction('callTool', (call) => (turn = turn.then(() => (say({ call }), hear()))));
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  const panel = page.frameLocator('iframe');

  for (let order = await hear(); order; order = await hear()) {
    if (order.html) {
      const html = order.html.replace(
        '<title>',
        `<meta http-equiv="Content-Security-Policy" content="${POLICY}">$&`,
      );
      await page.evaluate((given) => globalThis.frame(...given), [html, order.result]);
      await panel.locator('#stage[style*=width]').waitFor();
    } else {
      await panel.locator(order.click).first().click();
      for (const id of ['#inspect', '#state'])
        await panel.locator(id).filter({ hasNotText: /^…$/ }).waitFor();
    }
    if (order.picture) await page.screenshot({ path: order.picture });
    const text = await panel.locator('body').innerText();
    say({ text, errors, markup: await panel.locator('script, img').count() });
  }
  await browser.close();
}

main();
