version: 1
name: Log in as the demo user
variables:
  EMAIL: demo@example.com
  PASSWORD: password123
steps:
  - type_text: { target: '#email', text: '${EMAIL}' }
  - type_text: { target: '#password', text: '${PASSWORD}' }
  - tap: '#login'
