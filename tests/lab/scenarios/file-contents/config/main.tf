variable "step" {
  type    = number
  default = 1
}

resource "local_file" "motd" {
  filename = "${path.module}/motd"
  content  = "Welcome to release ${var.step}\n"
}

resource "null_resource" "machine" {
  triggers = {
    step      = var.step
    user_data = file(local_file.motd.filename)
  }
}
