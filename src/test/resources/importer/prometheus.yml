global:
  scrape_interval: 15s
scrape_configs:
  - job_name: node
    static_configs: [{targets: ["192.0.2.1:9100"]}]
  - job_name: sites
    metrics_path: /probe
    params: {module: [http_2xx]}
    static_configs:
      - targets: [https://shop.example, blog.example:8080, "https://me:SECRET-1@old.example"]
        labels: {env: prod}
    relabel_configs:
      - {source_labels: [__address__], target_label: __param_target}
      - {target_label: __address__, replacement: "127.0.0.1:9115"}
  - job_name: health
    metrics_path: /probe
    scrape_interval: 2m
    params: {module: [strict]}
    static_configs: [{targets: [api.example]}]
    relabel_configs:
      - {source_labels: [__address__], target_label: __param_target, replacement: "https://${1}/health"}
  - job_name: hosts
    metrics_path: /probe
    params: {module: [icmp]}
    static_configs: [{targets: [192.0.2.1]}]
