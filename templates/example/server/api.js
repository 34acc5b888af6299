const { json } = require('node:stream/consumers');
const { setTimeout: sleep } = require('node:timers/promises');
const { posts } = require('./posts');

const ACCOUNT = { email: 'demo@example.com', password: 'password123' };
const USER = { id: 1, name: '데모', email: ACCOUNT.email };
const TOKEN = 'demo-token-5f2c9a71';

// To see how the app copes with a bad network. POST /api/control changes them while Metro runs.
const switches = {
  off: process.env.EXAMPLE_API === 'off',
  maxDelayMs: Number(process.env.EXAMPLE_API_MAX_DELAY_MS ?? 0),
};

async function route(request, path) {
  if (request.method === 'POST' && path === '/api/login') {
    const { email, password } = await json(request);
    return email === ACCOUNT.email && password === ACCOUNT.password
      ? [200, { user: USER, token: TOKEN }]
      : [401, { error: '이메일 또는 비밀번호가 올바르지 않습니다' }];
  }
  if (request.headers.authorization !== `Bearer ${TOKEN}`) return [401, { error: '로그인이 필요합니다' }];
  if (path === '/api/posts') return [200, posts];
  const post = posts.find(({ id }) => path === `/api/posts/${id}`);
  return post ? [200, post] : [404, { error: '찾을 수 없습니다' }];
}

async function answer(request) {
  const [path] = request.url.split('?');
  if (path === '/api/control') {
    return [200, Object.assign(switches, request.method === 'POST' ? await json(request) : {})];
  }
  if (switches.off) return null;
  await sleep(Math.random() * switches.maxDelayMs);
  return route(request, path);
}

exports.withApi = (metro) => async (request, response, next) => {
  if (!request.url.startsWith('/api/')) return metro(request, response, next);
  const reply = await answer(request).catch(() => [400, { error: '잘못된 요청입니다' }]);
  if (!reply) return request.socket.destroy();
  const [status, body] = reply;
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' });
  response.end(JSON.stringify(body));
};
