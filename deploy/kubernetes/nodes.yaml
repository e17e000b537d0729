# A node's folder is only a cache, so its pod needs no lasting disk or name.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: waypost
spec:
  replicas: 3
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: { app.kubernetes.io/name: waypost }
  template:
    metadata:
      labels: { app.kubernetes.io/name: waypost }
    spec:
      # 5 s to leave the service, up to 20 s to give its spaces away, and 5 s for its clients.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      # They would add variables that look like settings, such as WAYPOST_PORT.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: waypost }
      containers:
        - name: waypost
          image: waypost
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: passwords, key: NATS_PASSWORD } }
            - name: WAYPOST_ADMIN_TOKEN
              valueFrom: { secretKeyRef: { name: passwords, key: WAYPOST_ADMIN_TOKEN } }
            - name: WAYPOST_METRICS_TOKEN
              valueFrom: { secretKeyRef: { name: passwords, key: WAYPOST_METRICS_TOKEN } }
            - name: WAYPOST_NATS
              value: nats://waypost:$(NATS_PASSWORD)@nats1:4222,nats://nats2:4222,nats://nats3:4222
            - name: WAYPOST_NATS_CA
              value: /run/nats/ca.pem
            - name: WAYPOST_NODE_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
          ports:
            - { name: http, containerPort: 7450 }
          # A start waits for NATS, and may download a model.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          # Not /readyz: a restart would not bring NATS back.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/waypost }
            - { name: tmp, mountPath: /tmp }
            - { name: nats-authority, mountPath: /run/nats, readOnly: true }
      volumes:
        - { name: data, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
        - { name: nats-authority, secret: { secretName: nats-authority } }
---
apiVersion: v1
kind: Service
metadata:
  name: waypost
spec:
  selector: { app.kubernetes.io/name: waypost }
  ports:
    - { name: http, port: 7450, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: waypost
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: waypost }
