# A real failure that needs no provider: the apply edits a file that the plan has read.
resource "terraform_data" "edit" {
  provisioner "local-exec" {
    command = "echo edited >> settings.txt"
  }
}

resource "terraform_data" "reader" {
  input = { after = terraform_data.edit.id, settings = file("settings.txt") }
}
