modules:
  strict:
    prober: http
    timeout: 3s
    http:
      valid_status_codes: [200, 204]
      follow_redirects: false
      fail_if_body_not_matches_regexp: ['.*status\: ok.*']
      fail_if_body_matches_regexp: ["err(or)?"]
      tls_config: {insecure_skip_verify: true}
