/**
 * So:
 * <pre>{@code
«   int a = b.size();
   send(-a);»
 * }</pre>
 */
