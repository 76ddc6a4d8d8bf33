/*!
It takes `src/**/a.rs`. «Globs are matched
all at once.»
*/
