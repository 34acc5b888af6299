version: 1
name: Read the feed, and log out
setup:
  - include: parts/log-in.yaml
steps:
  - expect: { route: Feed, text: '데모님, 좋은 아침이에요' }
  - tap: '#like:first-of-type'
  - expect: { target: '#like:first-of-type', text: 좋아요 13 }
  - tap: '#post:first-of-type'
  - expect: { request: GET /api/posts/1, status: 200 }
  - expect: { route: Detail, target: '#title', text: 오늘의 소금빵 }
  - tap: '#back'
  - swipe: { target: '#feed', until: ':text("감자 수프 5")' }
  - tap: '#post:text("감자 수프 5")'
  - expect: { target: '#title', text: 감자 수프 5 }
  - navigate: back
  - tap: '#profile'
  - expect: { target: '#profile-modal', text: demo@example.com }
  - tap: '#logout'
  - tap: ':text("취소")'
  - expect: { target: useSession, state: user.name, value: 데모 }
  - tap: '#logout'
  - tap: ':text("확인")'
  - expect: { route: Login, target: '#email', value: '' }
  - expect: { no_errors: true }
