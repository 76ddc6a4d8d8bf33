const MARK: &str = r"a\n";
