apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: baccarat
spec:
  tls:
    - hosts: [baccarat.example.org]
      secretName: baccarat-tls
  rules:
    - host: baccarat.example.org
      http:
        # Each public route is named, which leaves /metrics out.
        paths:
          - path: /
            pathType: Exact
            backend: &servers
              service:
                name: baccarat
                port: {name: http}
          - {path: /ws, pathType: Exact, backend: *servers}
          - {path: /static, pathType: Prefix, backend: *servers}
          - {path: /table, pathType: Prefix, backend: *servers}
          - {path: /board, pathType: Prefix, backend: *servers}
          - {path: /history, pathType: Prefix, backend: *servers}
          - {path: /round, pathType: Prefix, backend: *servers}
          - {path: /join, pathType: Prefix, backend: *servers}
          - {path: /contest, pathType: Prefix, backend: *servers}
          - {path: /tables, pathType: Exact, backend: *servers}
          - {path: /tv, pathType: Prefix, backend: *servers}
