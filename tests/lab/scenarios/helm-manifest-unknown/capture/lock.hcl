# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/helm" {
  version     = "3.1.2"
  constraints = "3.1.2"
  hashes = [
    "h1:duccyoUWtUCRFRpzIieQTbrN68ST/ReXEbBzwOZCdvY=",
  ]
}
