namespace net {
int Client::send(int n)
{
    return n;  // as it is
}
}
