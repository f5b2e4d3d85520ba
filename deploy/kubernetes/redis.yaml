apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  serviceName: redis
  # A second replica would be a second house. For failover, use Sentinel.
  replicas: 1
  selector:
    matchLabels: {app: redis}
  template:
    metadata:
      labels: {app: redis}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:8.8
          workingDir: /data
          command:
            - redis-server
            - /etc/redis/redis.conf
            - --user
            - baccarat
            - "on"
            - ">$(REDISCLI_AUTH)"
            - allkeys
            - allchannels
            - allcommands
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: baccarat, key: redis-password}
          ports:
            - {name: redis, containerPort: 6379}
          # The port opens before the data is loaded, so a long load is not taken for a hang.
          livenessProbe:
            tcpSocket: {port: redis}
          readinessProbe:
            exec:
              command: [sh, -c, redis-cli --user baccarat ping | grep -q PONG]
            periodSeconds: 2
            timeoutSeconds: 3
          # Over twice redis.conf's maxmemory, since rewriting the log forks the process.
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 2560Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/redis, readOnly: true}
            - {name: ledger, mountPath: /data}
      volumes:
        - name: config
          configMap: {name: redis}
  volumeClaimTemplates:
    - metadata:
        name: ledger
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  selector: {app: redis}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector:
    matchLabels: {app: redis}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: baccarat}
      ports:
        - port: redis
