pin pause#signature
pub fn pause() {}
