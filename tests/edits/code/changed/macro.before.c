pin LIMIT
#define LIMIT 5
