version: 1
name: Logging in opens the feed
steps:
  - expect: { text: 안녕하세요, route: Login }
  - include: parts/log-in.yaml
  - expect: { request: POST /api/login, status: 200 }
  - sent: { request: POST /api/login, body: { email: demo@example.com } }
  - expect: { route: Feed, text: 오늘의 소금빵, no_errors: true }
