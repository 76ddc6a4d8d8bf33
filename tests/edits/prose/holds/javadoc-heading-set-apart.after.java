/**
 * <h2>The JSON form</h2>
 *
 * «By default it uses fields.»
 */
