# kubectl apply -k deploy, after the steps in docs/hosting.md.
# It is here, and not in kubernetes/, so that it can share redis.conf with compose.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: baccarat
resources:
  - kubernetes/namespace.yaml
  - kubernetes/redis.yaml
  - kubernetes/servers.yaml
  - kubernetes/ingress.yaml
images:
  - name: baccarat
    newName: registry.example.org/baccarat
    newTag: 0.2.0
configMapGenerator:
  - name: config
    files: [kubernetes/baccarat.toml]
  - name: redis
    files: [redis.conf]
