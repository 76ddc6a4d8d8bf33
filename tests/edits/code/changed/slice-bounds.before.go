pin head
package a

var head = s[:1]
