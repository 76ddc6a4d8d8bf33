int pause(int n)
{
    /* Doubles. */
    return n * 2;
}
