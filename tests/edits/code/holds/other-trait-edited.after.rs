impl Debug for Error {
    fn fmt(&self) -> u8 { 2 }
}
impl Display for Error {
    fn fmt(&self) -> u8 { 1 }
}
