clear; clc;
input("Press Enter to throw 35 dice", "s");
total = nextThrow(35, 0, 1);
disp(compose("Thanks for playing. Your grand total comes to %d points.", total))

function total = nextThrow(n, total, k)
    d = randi(6, 1, n);
    n = n - nnz(d == 5 | d == 6) + nnz(d == 1);
    if n == 0
        fprintf("Throw %d cleared the table.\n", k);
        return
    end
    total = total + 2*nnz(d == 2) + 3*nnz(d == 3) - nnz(d == 4);
    if nnz(d == 5) > 0
        total = total*2;
    end
    fprintf("Throw %d: %d dice remain\n", k, n);
    total = nextThrow(n, total, k + 1);
end
