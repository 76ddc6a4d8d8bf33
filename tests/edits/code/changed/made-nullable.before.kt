pin name
val name: String = find()
