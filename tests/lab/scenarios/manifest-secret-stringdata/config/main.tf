locals {
  repository = {
    url      = "https://git.example.invalid/shop-${var.step}.git"
    password = sensitive("EXAMPLEnotAsecret001")
  }
}

resource "kubernetes_manifest" "repository" {
  count = var.step >= 2 ? 1 : 0

  manifest = {
    apiVersion = "v1"
    kind       = "Secret"
    metadata   = { name = "repository", namespace = var.namespace }
    stringData = local.repository
  }
}
