locals {
  settings = {
    RELEASE = "1.${var.step}"
    PROXY   = ""
  }
}

resource "kubernetes_manifest" "report" {
  count = var.step >= 2 ? 1 : 0

  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata   = { name = "report", namespace = var.namespace }
    spec = {
      selector = { matchLabels = { app = "report" } }
      template = {
        metadata = { labels = { app = "report" } }
        spec = {
          containers = [{
            name  = "report"
            image = "example.invalid/report"
            env   = [for name, value in local.settings : { name = name, value = value }]
          }]
        }
      }
    }
  }
}
