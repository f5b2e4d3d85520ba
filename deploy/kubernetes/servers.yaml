apiVersion: apps/v1
kind: Deployment
metadata:
  name: baccarat
spec:
  replicas: 2
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: baccarat}
  template:
    metadata:
      labels: {app: baccarat}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8765"
    spec:
      # The Service would otherwise set BACCARAT_PORT, to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: baccarat}
      containers:
        - name: server
          image: baccarat
          ports:
            - {name: http, containerPort: 8765}
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: baccarat, key: redis-password}
            - name: BACCARAT_REDIS
              value: redis://baccarat:$(REDIS_PASSWORD)@redis:6379
            - name: BACCARAT_MQTT
              valueFrom:
                secretKeyRef: {name: baccarat, key: mqtt-url, optional: true}
            - name: BACCARAT_CONFIG
              value: /etc/baccarat/baccarat.toml
          # A new pod gets no visitors until it can take bets.
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          # /healthz ignores Redis. A restart would not mend its outage, and with every pod
          # unready no page could load to tell the players of it.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 3
          lifecycle:
            # The ingress stops sending players here before SIGTERM tells them to reconnect.
            preStop:
              sleep: {seconds: 5}
          # No CPU limit: a throttled process is late with its lease and its windows.
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/baccarat, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: config}
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: baccarat
spec:
  selector: {app: baccarat}
  ports:
    - {name: http, port: 8765, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: baccarat
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: baccarat}
