# These hold the data, so each needs a machine and a disk of its own.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  replicas: 3
  serviceName: nats
  # None is ready until two have met.
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app.kubernetes.io/name: nats }
  template:
    metadata:
      labels: { app.kubernetes.io/name: nats }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: { app.kubernetes.io/name: nats }
      containers:
        - name: nats
          image: nats:2.10.27-alpine
          workingDir: /nats
          command: [nats-server, -c, config/nats.conf, -m, "8222"]
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: passwords, key: NATS_PASSWORD } }
            - name: NATS_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
          ports:
            - { name: client, containerPort: 4222 }
            - { name: cluster, containerPort: 6222 }
            - { name: monitor, containerPort: 8222 }
          # This passes once its streams have caught up, so an upgrade waits for that before it stops the next.
          startupProbe:
            httpGet: { path: /healthz, port: monitor }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 360
          readinessProbe:
            httpGet: { path: "/healthz?js-server-only=true", port: monitor }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: "/healthz?js-enabled-only=true", port: monitor }
            timeoutSeconds: 5
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /nats/data }
            - { name: config, mountPath: /nats/config, readOnly: true }
            - { name: tls, mountPath: /nats/tls, readOnly: true }
      volumes:
        - { name: config, configMap: { name: nats } }
        - { name: tls, secret: { secretName: nats-tls } }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          # Keep `max_file_store` in nats.conf at three quarters of this.
          requests: { storage: 20Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: nats }
---
# Each server under the name that nats.conf and the certificate have for it.
apiVersion: v1
kind: Service
metadata:
  name: nats1
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: nats-0 }
---
apiVersion: v1
kind: Service
metadata:
  name: nats2
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: nats-1 }
---
apiVersion: v1
kind: Service
metadata:
  name: nats3
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: nats-2 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nats
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: nats }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nats
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: nats }
  policyTypes: [Ingress]
  ingress:
    - from: [{ podSelector: { matchLabels: { app.kubernetes.io/name: waypost } } }]
      ports: [{ port: 4222 }]
    - from: [{ podSelector: { matchLabels: { app.kubernetes.io/name: nats } } }]
      ports: [{ port: 6222 }]
