classdef ScoreCard
    properties
        Points = 0;
        Round = 1;
    end
    methods
        function obj = add(obj, p)
            obj.Points = obj.Points + p;
        end
        function obj = erase(obj)
            obj.Points = 0;
        end
        function obj = nextRound(obj)
            obj.Round = obj.Round + 1;
        end
    end
end
