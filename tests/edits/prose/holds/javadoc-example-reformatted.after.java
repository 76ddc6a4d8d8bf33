/**
 * «Here is an example of a type adapter:»
 *
 * <pre>{@code
 * class A {}
 * }</pre>
 */
