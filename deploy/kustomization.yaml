# Three nodes and three NATS servers on Kubernetes.
#
#   deploy/make-secrets && kubectl apply -k deploy

apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: waypost

resources:
  - kubernetes/namespace.yaml
  - kubernetes/nats.yaml
  - kubernetes/nodes.yaml

images:
  # Build it from the Dockerfile, push it to your registry, and put its name here.
  - { name: waypost, newName: registry.example.org/waypost, newTag: 0.1.0 }

configMapGenerator:
  - { name: nats, files: [nats.conf] }

# Their names hold a hash of their contents, so a change restarts the pods that use them.
secretGenerator:
  - { name: passwords, envs: [.env] }
  - { name: nats-authority, files: [secrets/ca.pem] }
  - { name: nats-tls, files: [secrets/ca.pem, secrets/cert.pem, secrets/key.pem] }
