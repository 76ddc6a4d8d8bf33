pin MARK
const MARK: &str = "a\n";
