#include <iostream>

using namespace std;

int main() {
    int hours = 0;
    int minutes = 0;
    cin >> hours >> minutes;
    cout << "Set the timer to " << minutes + hours * 60 << " minutes." << endl;
}
