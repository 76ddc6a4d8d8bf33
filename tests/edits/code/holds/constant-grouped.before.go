pin Limit
package a

const Limit = 5
