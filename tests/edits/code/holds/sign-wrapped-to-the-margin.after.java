/**
 * Covers the case in 
 * #1390 and others.
 */
class Client {}
