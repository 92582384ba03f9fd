workspace:
  language: en
  time_zone: Europe/Paris

defaults:
  not_contains: Fatal error
  not_matches: (?i)stack trace
  except_tags: [raw]
  timeout: 20s

monitors:
  - name: Home
    url: http://127.0.0.1:18099/
    interval: 1m
    contains: [o, k]
    tags: [a]
    note: Call the host
    public_name: Site
  - name: Shop
    url: http://127.0.0.1:18099/shop
    interval: 1m
    expect_status: 200-299,401
    confirm_after: 1
    slow_after: 2s
    depends_on: [Home]
    tags: [a]
  - name: Api
    url: http://api.test:18099/api
    interval: 1m
    matches: o+k
    expect_json: [$.status == "ok"]
    expect_headers:
      Server: x
    accept: application/json
    accept_language: fr
    address: 127.0.0.1
    paused: true
  - name: Port
    url: tcp://127.0.0.1:18099
    interval: 5m
    channels: [team]
  - name: Mail
    url: smtp://127.0.0.1:18098
    interval: 1m
    starttls: false
    paused: true
  - name: Tls
    url: tls://127.0.0.1:18098
    interval: 1m
    verify_tls: false
    paused: true
  - name: Records
    url: dns:example.test?type=MX
    interval: 1m
    expect_records: [10 mail.example.test]
    paused: true
  - name: Router
    url: ping://127.0.0.1
    interval: 1m
    paused: true
  - name: Domain
    url: domain:example.com
    paused: true
  - name: Nightly
    type: heartbeat
    schedule: 30 2 * * *
    time_zone: Europe/Paris
  - name: Running
    type: heartbeat
    period: 24h
    grace: 5m
  - name: Failed
    type: heartbeat
    period: 24h

channels:
  - name: hook
    type: webhook
    url: '${CHANNEL_HOOK_URL}'
    events: [monitor.blocked, monitor.checked, monitor.closed, monitor.down, monitor.fast, monitor.partial, monitor.redirected, monitor.restored, monitor.slow, monitor.unchecked, monitor.up]
  - name: team
    type: ntfy
    topic: '${CHANNEL_TEAM_TOPIC}'
    url: http://127.0.0.1:18098/
    except_tags: [raw]
    remind_every: 30m
  - name: mail
    type: email
    to: ops@site.test
    from: v@site.test
    host: 127.0.0.1
    port: '18098'
    security: none
    tags: [a]
    escalate_after: 1h

maintenance:
  - name: Monthly
    tags: [a]
    duration: 1h
    days: ['15']
    at: 02:30
    time_zone: Europe/Paris

status_pages:
  - slug: open
    title: Open
    published: true
    language: en
    time_zone: Europe/Paris
    mail_channel: mail
    services:
      - monitor: Shop
        name: Online shop

monthly_reports:
  - title: Client A
    to: [owner@site.test]
    target: 99.9
    version: client
    all_monitors: false
    tags: [a]
    language: en
    time_zone: Europe/Paris
    mail_channel: mail
