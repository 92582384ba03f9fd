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
    url: http://www.site.test:18090/
    interval: 1m
    contains: [Wel, come]
    tags: [a]
    note: Call the host
    public_name: Site
  - name: Shop
    url: http://www.site.test:18090/shop
    interval: 1m
    expect_status: 200-299,401
    confirm_after: 1
    slow_after: 9s
    depends_on: [Home]
    tags: [a]
  - name: Api
    url: http://api.site.test:18090/api
    interval: 1m
    matches: o+k
    expect_json: [$.status == "ok"]
    expect_headers:
      Server: x
    accept: application/json
    accept_language: fr
  - name: Staging
    url: http://staging.site.test:18090/
    interval: 1m
    address: 127.0.0.1
    paused: true
  - name: Port
    url: tcp://www.site.test:18090
    interval: 5m
    channels: [team]
  - name: Tls
    url: tls://www.site.test:18091
    interval: 1m
    verify_tls: false
  - name: Smtp
    url: smtp://mail.site.test:18092
    interval: 1m
    starttls: false
  - name: Imap
    url: imap://mail.site.test:18093
    interval: 1m
    starttls: false
  - name: Pop3
    url: pop3://mail.site.test:18094
    interval: 1m
    starttls: false
  - name: Records
    url: dns:fixed.site.test?type=A
    interval: 1m
    expect_records: [127.0.0.1]
  - name: Router
    url: ping://router.site.test
    interval: 1m
  - name: Domain
    url: domain:example.com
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
    secret: '${CHANNEL_HOOK_SECRET}'
  - name: team
    type: ntfy
    topic: '${CHANNEL_TEAM_TOPIC}'
    url: http://hooks.site.test:18096/
    except_tags: [raw]
    remind_every: 30m
  - name: mail
    type: email
    to: ops@site.test
    from: vitrina@site.test
    host: mail.site.test
    port: '18097'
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
  - slug: locked
    title: Locked
    published: true
    language: en
    time_zone: Europe/Paris
    tags: [a]
    password_hash: '${PAGE_LOCKED_PASSWORD_HASH}'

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
  - title: Client B
    to: [refused@site.test]
    target: 99.9
    version: client
    all_monitors: false
    monitors: [Home]
    language: fr
    time_zone: Europe/Paris
    mail_channel: mail
