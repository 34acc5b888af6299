version: 1
name: A login that fails says why
steps:
  - include: { path: parts/log-in.yaml, variables: { PASSWORD: not-the-password } }
  - expect: { target: '#error', text: 올바르지 않습니다 }

  - network_mock: { url: /api/login, status: 500, body: { error: 서버 에러 } }
  - tap: '#login'
  - expect: { target: '#error', text: 서버 에러 }

  - network_mock: { offline: true }
  - tap: '#login'
  - expect: { target: '#error', text: 서버에 연결할 수 없습니다, route: Login }
