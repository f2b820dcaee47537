variable "step" {
  type    = number
  default = 1
}

resource "local_file" "rule" {
  count = var.step

  filename = "${path.module}/rules/${count.index}.yml"
  content  = "rule ${count.index}"
}

resource "terraform_data" "index" {
  input = {
    step  = var.step
    rules = [for name in fileset("${path.module}/rules", "*.yml") : file("${path.module}/rules/${name}")]
  }

  depends_on = [local_file.rule]
}
