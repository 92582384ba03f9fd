web:
  port: 8081
alerting:
  slack:
    webhook-url: https://hooks.slack.example/services/SECRET-1
    default-alert:
      failure-threshold: 4
    overrides:
      - group: shops
        webhook-url: $SHOPS_HOOK
  email:
    from: gatus@agency.example
    password: SECRET-2
    host: smtp.agency.example
    port: 587
    to: a@agency.example,b@agency.example
  twilio:
    token: SECRET-3
maintenance:
  start: 23:00
  duration: 1h
  timezone: Europe/Paris
  every: [Monday, Thursday]
endpoints:
  - name: front
    group: shops
    url: https://shop.example/
    interval: 30s
    conditions:
      - "[STATUS] == any(200, 429)"
      - "[BODY] == pat(*Only $$5*)"
      - "[BODY] != pat(*Fatal*)"
      - "[RESPONSE_TIME] < 800"
      - "[CERTIFICATE_EXPIRATION] > 48h"
    alerts:
      - type: slack
      - type: twilio
        failure-threshold: 5
  - name: front
    group: blogs
    enabled: false
    url: https://blog.example/health
    interval: 5m
    client: {insecure: true, ignore-redirect: true, timeout: 5s, dns-resolver: "tcp://192.0.2.1:53"}
    conditions: ["400 > [status]", "[STATUS] != 204", "[BODY].token == SECRET-4"]
    alerts: [{type: email}]
  - name: private
    url: https://api.example/
    headers: {Authorization: Bearer SECRET-5}
    conditions: ["[STATUS] == 200"]
  - name: search
    url: https://api.example/search
    method: POST
    body: '{"password": "SECRET-6"}'
    conditions: ["[STATUS] == 200"]
  - name: database
    url: tcp://db.example:5432
    conditions: ["[CONNECTED] == true"]
external-endpoints:
  - name: nightly job
    token: SECRET-7
