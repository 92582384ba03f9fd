# Run with: ./vitrina serve --config vitrina.yaml
# The file is applied whole or not at all, at start and whenever it changes. See docs/configuration.md.

monitors:
  - name: Home page                 # name and url are the only required keys
    url: https://www.example.com/

  - name: Shop
    url: https://shop.example/health
    interval: 1m                    # whole minutes, 1m to 24h
    timeout: 10s                    # at most 45s
    expect_status: 200-399          # a redirect is a result; it is never followed
    contains: Add to cart
    not_contains: Fatal error
    confirm_after: 2                # failed checks in a row before it is down
    tags: [client-a]
    channels: [ops]                 # default: every channel

  - name: Staging
    url: https://staging.shop.example/
    expect_status: 401              # behind a login: Vitrina sends no credentials
    verify_tls: false               # self-signed; its expiry is still watched
    paused: true

channels:
  - name: ops
    type: webhook
    url: https://hooks.example/vitrina
    secret: ${OPS_SECRET}           # optional: export OPS_SECRET=whsec_$(openssl rand -base64 32)
