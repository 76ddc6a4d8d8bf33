pin Error.Display.fmt
impl Debug for Error {
    fn fmt(&self) -> u8 { 1 }
}
impl Display for Error {
    fn fmt(&self) -> u8 { 1 }
}
