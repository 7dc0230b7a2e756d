packages: [connexion]
entrypoints:
  - {openapi: true, taints: "param[*]"}
examples:
  - api.yaml: |
      paths:
        /hosts/{name}:
          get: {operationId: hosts.ping}
    hosts.py: |
      import os
      import connexion

      def ping(name):
          os.system("ping " + name)  # flow: command

      def restart(name):
          os.system("restart " + name)
