/**
 * «Returns {@code
 * null} if the key is absent.»
 */
int f();
