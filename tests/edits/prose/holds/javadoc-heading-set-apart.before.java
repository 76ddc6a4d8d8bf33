/**
 * <h3>The JSON form</h3>
 * «By default it uses fields.»
 */
