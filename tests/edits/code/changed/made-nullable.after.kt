val name: String? = find()
